const trigramsOf = (text: string) =>
  Array.from({ length: text.length + 1 }, (_, at) => `\0\0${text}\0`.slice(at, at + 3));

/** A character trigram model of some texts. */
export class LetterModel {
  /** How often each n-gram of one to three letters occurs, and after `>>>>` how often each context does. */
  private readonly counts = new Map<string, number>();

  learn(text: string): void {
    for (const run of trigramsOf(text)) {
      for (const key of [run, run.slice(1), run.slice(2), `>>>>${run.slice(0, 2)}`, `>>>>${run[1]}`, '>>>>'])
        this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    }
  }

  /** The chance that a new text of the same kind is just this one. */
  chanceOf(text: string): number {
    const smoothed = (run: string, fallback: number) =>
      ((this.counts.get(run) ?? 0) + 4 * fallback) / ((this.counts.get(`>>>>${run.slice(0, -1)}`) ?? 0) + 4);
    return trigramsOf(text).reduce(
      (chance, run) => chance * smoothed(run, smoothed(run.slice(1), smoothed(run.slice(2), 1 / 60))),
      1,
    );
  }
}
