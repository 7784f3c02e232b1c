// Formgrader's number boxes drop a decimal comma, and it then cuts 25 down to full marks.
// These take either decimal mark, and save nothing that is not a possible score.
{
  const { render, save } = GradeUI.prototype;
  $(".score, .extra-credit").attr({ type: "text", inputmode: "decimal" });

  const accepted = (box, most) => {
    const text = box.value.trim().replace(",", ".");
    const fits = text === "" || (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= most);
    const range = most < Infinity ? `from 0 to ${most}` : "of 0 or more";
    box.setCustomValidity(fits ? "" : `“${box.value}” was not saved. Give a number ${range}.`);
    if (fits) box.value = text;
    return box.reportValidity();
  };

  GradeUI.prototype.save = function () {
    const most = this.model.get("max_score");
    if (accepted(this.$score[0], most) && accepted(this.$extra_credit[0], Infinity)) save.call(this);
    else this.render();
  };

  // Extra credit alone can need another look too.
  GradeUI.prototype.render = function () {
    render.call(this);
    const { needs_manual_grade, extra_credit, auto_score } = this.model.attributes;
    if (needs_manual_grade && extra_credit && auto_score !== null) this.$mark_graded.show();
  };
}
