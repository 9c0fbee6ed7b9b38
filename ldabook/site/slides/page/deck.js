const all = (selector) => [...document.querySelectorAll(selector)];
const SLIDERS = "input[type=range]";

// A figure's shape decides where it stands, so that its lettering comes out as large as it can.
function place(figure, width, height) {
  const shape = width / height;
  figure.parentElement.classList.add(shape < 1.45 ? "tall" : shape < 1.85 ? "beside" : "wide");
  figure.parentElement.style.setProperty("--shape", shape);
}

async function draw(figure) {
  const picture = figure.querySelector("img");
  if (picture) {
    await picture.decode();
    return place(figure, picture.naturalWidth, picture.naturalHeight);
  }
  const bind = Object.assign(document.createElement("div"), { className: "sliders" });
  bind.dataset.preventSwipe = "";
  figure.parentElement.querySelector(".words").prepend(bind);
  const spec = { ...JSON.parse(figure.dataset.spec), description: figure.getAttribute("aria-label") };
  Object.assign(spec.config.axis, { labelFontSize: 14, titleFontSize: 14, labelSeparation: 4 });
  spec.config.axisX = { tickCount: 5 }; // Larger labels need fewer ticks, or Vega drops some.
  Object.assign(spec.config.legend, { labelFontSize: 14 });
  await vegaEmbed(figure, spec, { actions: false, renderer: "svg", tooltip: false, bind });
  // A slider may start between two of its steps, as at 2/3.
  for (const start of bind.querySelectorAll("input + span")) {
    start.textContent = Number(Number(start.textContent).toFixed(3));
  }
  const { width, height } = figure.querySelector("svg").viewBox.baseVal;
  place(figure, width, height);
}

// reveal.js leaves every key to a slider that has the focus. Only the arrows are the slider's:
// a clicker sends Page Down, and must still turn the slide.
function leaveSlider(event) {
  if (event.target.matches(SLIDERS) && !/^(Arrow|Home|End|Tab|Shift)/.test(event.key)) {
    event.target.blur();
    if (event.key.startsWith("Page")) event.preventDefault();
  }
}

// The speaker's view holds a copy of the deck, whose sliders move those that the room sees.
function tellTheRoom({ target }) {
  const moved = { slider: all(SLIDERS).indexOf(target), value: target.value };
  if (parent !== window) parent.opener?.postMessage(moved, "*");
}

function followTheSpeaker({ data, source }) {
  const slider = source?.parent?.opener === window && all(SLIDERS)[data?.slider];
  if (slider) {
    slider.value = data.value;
    slider.dispatchEvent(new Event("input"));
  }
}

async function start() {
  await Promise.all([MathJax.startup.promise, ...all(".sheet > figure").map(draw)]);
  // The speaker's view lacks the style that hides a formula's copy for screen readers.
  all(".notes mjx-assistive-mml").forEach((copy) => copy.remove());
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 8,
    center: false,
    progress: false,
    hash: true,
    transition: "none",
    controlsTutorial: false,
    scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
  Reveal.on("slidechanged", () => document.activeElement.blur());
}

addEventListener("keydown", leaveSlider, true);
addEventListener("input", tellTheRoom);
addEventListener("message", followTheSpeaker);
document.querySelector("#speaker").onclick = () => Reveal.getPlugin("notes").open();
document.querySelector("#print").onclick = () => print();
if (location.protocol === "file:") document.querySelector("nav [download]").remove();
start();
