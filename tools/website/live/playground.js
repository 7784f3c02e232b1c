// The playground's own page. Its address follows the scene, and the scene follows a new address.
import { Place } from "./place.js?VERSION";

const place = new Place(document.querySelector(".live-lab"), null, "Try again", () => ({ scene: location.hash.slice(1) }));
const [copy, fill] = ["#copy", "#fill"].map((name) => document.querySelector(name));
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme"); // as chosen on the other pages
} catch {} // storage is blocked
let [address, timer] = [];

function writeAddress() {
  if (address) history.replaceState(null, "", `#${address}`);
}

const show = place.show.bind(place);
place.show = (model, trouble) => {
  show(model, trouble);
  model?.get("children")[1].on("msg:custom", (message) => {
    if (!message.address) return;
    ({ address } = message);
    copy.textContent = "Copy link";
    clearTimeout(timer);
    timer = setTimeout(writeAddress, 300); // Safari refuses more than three a second
  });
};

async function open() {
  clearTimeout(timer);
  address = null;
  place.button.hidden = true;
  const asked = location.hash;
  await place.open();
  if (location.hash !== asked) open();
}

copy.onclick = async () => {
  writeAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    copy.textContent = "Copied";
  } catch {
    place.say("Copy the address from the browser's bar. It holds this scene.");
  }
};
fill.hidden = !document.fullscreenEnabled;
fill.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
addEventListener("hashchange", open);
open();
