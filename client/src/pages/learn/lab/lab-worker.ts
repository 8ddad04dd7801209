import { Simulation, type SimulationOptions } from "@baccarat/shared/lab";

const SHOES_AT_A_TIME = 200;
const REPORT_EVERY_MS = 250;

addEventListener("message", ({ data }: MessageEvent<SimulationOptions>) => {
  const simulation = new Simulation(data);
  while (simulation.progress < 1) {
    const reportAt = performance.now() + REPORT_EVERY_MS;
    while (simulation.progress < 1 && performance.now() < reportAt) simulation.play(SHOES_AT_A_TIME);
    postMessage(simulation.report());
  }
});
