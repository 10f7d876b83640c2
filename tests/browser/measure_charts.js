// For each figure: its section, its smallest text as shown, and how far it sticks out of a phone's 360 pixels.
(figures) =>
  figures.map((figure) => {
    const texts = [...figure.querySelectorAll("svg text")].filter((text) => text.textContent);
    const scale = ({ a, b }) => Math.hypot(a, b);
    const sizes = texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * scale(text.getScreenCTM()));
    const { left, right } = figure.querySelector("svg").getBoundingClientRect();
    return [figure.closest("section").id, Math.min(...sizes), Math.max(-left, right - 360)];
  })
