import codes from 'i18n-iso-countries/codes.json';
import english from 'i18n-iso-countries/langs/en.json';

/** Case, accents, punctuation and "the" do not tell places apart. */
const fold = (text: string) =>
  text
    .normalize('NFD')
    .toLowerCase()
    .replace(/\bthe\b/g, '')
    .replace(/\bst\b\.?(?= )/g, 'saint')
    .replaceAll('&', 'and')
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Lists put the main word first: "Iran, Islamic Republic of", or "Iran (Islamic Republic of)". */
const inNaturalOrder = (name: string) => name.replace(/^([^,(]+)[,(](.+)$/, '$2 $1');

function lookUp(entries: () => (readonly [name: string, code: string])[]): (text: string) => string | undefined {
  let codeOf: Map<string, string | undefined> | undefined;
  return (text) => {
    if (!codeOf) {
      codeOf = new Map();
      for (const [name, code] of entries()) {
        // A name that two places share, such as Congo, names neither.
        for (const key of [fold(name), fold(inNaturalOrder(name))])
          codeOf.set(key, codeOf.has(key) && codeOf.get(key) !== code ? undefined : code);
      }
    }
    if (text.length > 80) return undefined;
    return codeOf.get(fold(text)) ?? (text.length > 8 ? codeOf.get(fold(inNaturalOrder(text))) : undefined);
  };
}

/** The names in ISO 3166 that neither the library nor Unicode's data has. */
const formalNames = {
  BO: 'Plurinational State of Bolivia',
  CV: 'Cabo Verde',
  GB: 'United Kingdom of Great Britain and Northern Ireland',
  KP: "Democratic People's Republic of Korea",
  SH: 'Saint Helena, Ascension and Tristan da Cunha',
  VE: 'Bolivarian Republic of Venezuela',
  VN: 'Viet Nam',
};

/** The ISO 3166 two-letter code for a country's English name, or its two- or three-letter code. */
export const countryCode = lookUp(() => {
  const everyday = new Intl.DisplayNames('en', { type: 'region' });
  return [
    ...(codes as [string, string][]).flatMap(([two, three]) =>
      [two, three, everyday.of(two)!].map((name) => [name, two] as const),
    ),
    ...[...Object.entries(english.countries), ...Object.entries(formalNames)].flatMap(([code, names]) =>
      [names].flat().map((name) => [name, code] as const),
    ),
  ];
});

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
