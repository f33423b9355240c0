/** How often two samples of one source may show any shift at all. */
const falseAlarms = 0.01;

/** Tests of whether two samples differ by more than chance. Each uses a bound on its statistic's tail, and errs towards no. */
export class Significance {
  /** −ln of each test's significance level, after Bonferroni's correction. */
  private readonly threshold: number;

  constructor(countTests: number) {
    this.threshold = Math.log(countTests / falseAlarms);
  }

  /** The G test of some counts, each a pair of old and new, with Laurent and Massart's bound for chi-squared. */
  countsDiffer(counts: [number, number][]): boolean {
    const [olds, news] = counts.reduce(([a, b], [old, fresh]) => [a + old, b + fresh], [0, 0]);
    const term = (count: number, both: number, side: number) =>
      count > 0 ? 2 * count * Math.log((count * (olds + news)) / (both * side)) : 0;
    const g = counts.reduce((sum, [a, b]) => sum + term(a, a + b, olds) + term(b, a + b, news), 0);
    const freedom = counts.length - 1;
    return g > freedom + (freedom > 1 ? 2 * Math.sqrt(freedom * this.threshold) : 0) + 2 * this.threshold;
  }

  /** The Kolmogorov–Smirnov test, of the widest gap between two cumulative distributions. */
  distributionsDiffer(gap: number, olds: number, news: number): boolean {
    return (2 * gap ** 2 * olds * news) / (olds + news) > this.threshold + Math.LN2;
  }

  /** Whether two counts could come from one Poisson process. */
  volumesDiffer(olds: number, news: number): boolean {
    return (news - olds) ** 2 > 2 * (this.threshold + Math.LN2) * (olds + news);
  }
}
