import codes from 'i18n-iso-countries/codes.json';
import english from 'i18n-iso-countries/langs/en.json';

/** Case, accents and punctuation do not tell places apart. */
const fold = (text: string) =>
  text
    .normalize('NFD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

function lookUp(entries: () => (readonly [name: string, code: string])[]): (text: string) => string | undefined {
  let codeOf: Map<string, string | undefined> | undefined;
  return (text) => {
    if (!codeOf) {
      codeOf = new Map();
      for (const [name, code] of entries()) {
        const key = fold(name);
        // A name that two places share, such as Congo, names neither.
        codeOf.set(key, codeOf.has(key) && codeOf.get(key) !== code ? undefined : code);
      }
    }
    return text.length > 80 ? undefined : codeOf.get(fold(text));
  };
}

/** The ISO 3166 two-letter code for a country's English name, or its two- or three-letter code. */
export const countryCode = lookUp(() => [
  ...(codes as [string, string][]).flatMap(([two, three]) => [[two, two] as const, [three, two] as const]),
  ...Object.entries(english.countries).flatMap(([code, names]) => [names].flat().map((name) => [name, code] as const)),
]);

const states = `AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut, DE Delaware,
  DC District of Columbia, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana, IA Iowa, KS Kansas,
  KY Kentucky, LA Louisiana, ME Maine, MD Maryland, MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi,
  MO Missouri, MT Montana, NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York,
  NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania, RI Rhode Island,
  SC South Carolina, SD South Dakota, TN Tennessee, TX Texas, UT Utah, VT Vermont, VA Virginia, WA Washington,
  WV West Virginia, WI Wisconsin, WY Wyoming, AS American Samoa, GU Guam, MP Northern Mariana Islands, PR Puerto Rico,
  VI Virgin Islands, AA Armed Forces Americas, AE Armed Forces Europe, AP Armed Forces Pacific`;

/** The postal code for a US state or territory, from its name or code. */
export const stateCode = lookUp(() =>
  states.split(/,\s+/).flatMap((entry) => {
    const code = entry.slice(0, 2);
    return [[code, code] as const, [entry.slice(3), code] as const];
  }),
);
