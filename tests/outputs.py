"""Reading what a notebook put out."""


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def counts(notebook):
    return [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]


def shown_code(notebook):
    shown = [output.get("data", {}) for output in outputs(notebook)]
    return [data["text/markdown"] for data in shown if "text/markdown" in data]


def assert_quiet(notebook):
    noise = [o for o in outputs(notebook) if o.output_type == "error" or o.get("name") == "stderr"]
    assert noise == []
