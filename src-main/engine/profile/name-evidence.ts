import { wordsOf } from '../formats/column-name';

/** What a column's name says about how its cells are read. */

const says = (pattern: RegExp) => (name: string) => pattern.test(wordsOf(name).join(' '));
/** Such as `sales_by_phone` and `avg_bid`, whose last word does not say what they hold. */
export const isNamedAsMeasure = says(/ (per|by) .|^(total|sum|avg|mean|average|min|max|lines of) /);
/** The last words decide: `zip_code` holds codes, and `zip_population` does not. */
const endsWith = (words: string) =>
  says(new RegExp(`(^| )(${words})( ?(no|nr|num|number|code|id|address|addr))?( ?\\d)?$`));

/** Digits under such a name have no sum or mean, and are never dates. */
export const isNamedAsCode = endsWith(
  'sort ?code|bsb|blz|routing ?(no|number)|account ?(no|nr|num|number)|kontonummer|zip|post ?code|postal ?code|plz|' +
    '(tele)?phone|telefon(nummer)?|tel|fax|mobile ?(no|number)|ssn|isbn|ean|upc|gtin|barcode|imei',
);

/** Under such a name, 1.10 is not 1.1. Plain whole numbers are still numbers. */
export const isNamedAsOutline = endsWith(
  'version|ver|versión|versão|revision|^release|^build|firmware|ip ?addr(ess)?|ipv4|icd|icd ?\\d+|^section|clause|chapter|paragraph|wbs',
);

/** `os_release` holds versions and `co2_release` amounts, so the cells must tell. */
export const mayNameOutline = endsWith('rev|release|build|section');

/** Of the names of keys, those that mean nothing else. `temp_ref` and `ID_mm` are measurements. */
export const isNamedAsIdentifier = says(/\b(id|code|sku)$/);

export const isNamedAsDate = says(/\b(date|day|dt|datum|tag|fecha|data|dato|dob|at|on)\b|(date|datum)\b/);

export const isNamedAsBirth = says(
  /birth|\b(dob|d o b|born|bday|geb)\b|geburt|geboorte|naissance|nacimiento|nascimento|nascita/,
);

export const isNamedAsPast = says(
  /\b(created?|updated|modified|hired?|joined|founded|built|issued?|opened|registered|published|released?|signed|married|died|death|deceased)\b/,
);

export const isNamedAsFuture = says(/\b(exp|expir\w*|due|matur\w*|until|deadline|renewal|valid (to|thru|through))\b/);
