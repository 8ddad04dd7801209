export function percentile(values, fraction) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

const show = (value) => Number(value.toPrecision(3)).toLocaleString("en-US", { maximumFractionDigits: 3 });

/** Collects each figure over the runs, and prints its median and range as a Markdown table. */
export class Report {
  #figures = new Map();

  add(name, value) {
    console.error(`  ${name}: ${show(value)}`);
    this.#figures.set(name, [...(this.#figures.get(name) ?? []), value]);
  }

  /** A ratio of two figures of the run in hand, so that the machine's drift between runs cancels out. */
  ratio(name, over, under) {
    this.add(`**${name}**`, this.#figures.get(over).at(-1) / this.#figures.get(under).at(-1));
  }

  toString() {
    const rows = [...this.#figures].map(
      ([name, values]) =>
        `| ${name} | ${show(percentile(values, 0.5))} | ${show(Math.min(...values))} – ${show(Math.max(...values))} |`,
    );
    return ["| Figure | Median | Range |", "| --- | ---: | ---: |", ...rows].join("\n");
  }
}
