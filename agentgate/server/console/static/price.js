// Follows the price slider. Without this script, the Show button gives the same figures.
const slider = document.getElementById("price");
const asks = slider.dataset.asks.split(",").map(Number);

slider.addEventListener("input", () => {
  const step = Math.round(slider.value / slider.step);
  const rate = (100 * asks[step]) / slider.dataset.turns;
  document.getElementById("rate").textContent = `${rate.toFixed(1)}%`;
  document.getElementById("asks").textContent = asks[step].toLocaleString("en");
  document.getElementById("chosen").textContent = slider.valueAsNumber.toFixed(2);
  for (const end of ["x1", "x2"]) document.getElementById("marker").setAttribute(end, step);
});
