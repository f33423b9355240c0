/** The one vocabulary of column names. Reading, meanings, roles, inference and masking all ask here. */

/** In small letters and without accents. */
export const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** The words of a name, in small letters: `shipToID` and `ship_to_id` are alike. */
export const wordsOf = (name: string): string[] =>
  name
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2}|No|Nr|Id|Dt)/gu, ' ')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** Those words with spaces between them and no digits: `HomePhone2` is `home phone`. */
export const phraseOf = (name: string): string =>
  wordsOf(name)
    .flatMap((word) => word.match(/\P{N}+/gu) ?? [])
    .join(' ');

export const keyWord = /^(id|key|code|no|nr|num|number|ref|sku|uuid|guid|fk|sk|pk)$/;
/** The ending of `orderid` and `custkey`, and not of `unpaid` or `turkey`. */
const joinedKey = /(?<=^\p{L}{3,})((?<![aeiou]|[aeiou][lmprv]|sol|hybr|flu)id|(?<!^(tur|mon|don|hoc|joc|whis))key)$/u;

/** Digits count here, unlike in the vocabulary below: `NO2` is a gas. */
export function isNamedAsKey({ name }: { name: string }): boolean {
  const words = wordsOf(name);
  const last = words.at(-1) ?? '';
  return keyWord.test(last) || /^(id|fk)$/.test(words[0] ?? '') || joinedKey.test(last);
}

/** A pattern for any of a list's alternatives, which may have spaces and line breaks around their bars. */
const oneOf = (list: string) => `(?:${list.trim().replace(/\s*\|\s*/g, '|')})`;
const has = (list: string) => new RegExp(`\\b${oneOf(list)}\\b`);
/** The last words decide: `zip_code` holds codes, and `zip_population` does not. */
const endsWith = (list: string) => new RegExp(`\\b${oneOf(list)}( ?(no|nr|num|number|code|id|address|addr))?$`);

const email = '(?:user|work|home|contact)?e ?mail(?:address)? | courriel | correo';
const phone =
  '(?:tele|cell|home|work|mobile)?phone(?:number|no)? | tel | telefon\\w* | fax | (?:mobile|cell) ?(?:number|num|no)';
const postalCode = 'zip ?(?:code)? | post ?code | postal ?code | plz';
const accountNumber = 'account ?(?:number|num|no|nr) | kontonummer';
const birth = `\\w*dob | dob(?:y+m+d+|d+m+y+|m+d+y+) | d o b | yob | b(?:day|date) | \\w*birth ?(?:date|day|dt|year) | birth |
  dateofbirth | born | geburts(?:datum|tag|jahr) | naissance | nacimiento | nascita | nascimento | geboortedatum`;
const future = 'exp | expir\\w* | due | matur\\w* | until | deadline | renewal\\w* | valid (?:to|thru|through)';
const doneBy = '(?!sorted|grouped)\\w+(?:ed|en|de|ld|nt) by | (?:assigned|reports) to';
const nameParts = `(?:first|last|given|family|middle|full|maiden|sur|fore) ?names? | name (?:first|last|given|family|middle)`;
const people =
  'customer | client | buyer | contact | employee | patient | student | member | owner | author | manager | person | recipient';
const staff =
  'rep | representative | manager | owner | agent | assignee | author | sales ?(?:person|man|rep) | staff | clerk';

/** Under these, a text names or locates a person, and a number only counts or numbers people. */
const anyPerson = oneOf(`${people} | ${staff} | cust | emp | pupil | sender | user |
  reporter | requester | requestor | approver | reviewer | supervisor | operator | technician | engineer |
  inspector | officer | cashier | driver | doctor | physician | nurse | teacher | instructor | consultant |
  worker | applicant | candidate | guest | passenger | tenant | donor | volunteer | beneficiary | payee | spouse |
  director | actor | mother | father | guardian | kin | \\w*holder | interviewer | respondent | participant | attendee |
  analyst | advis[eo]r | accountant | exec(?:utive)? | (?:team|project) lead | leader | coordinator | caseworker |
  therapist | surgeon | clinician | lawyer | attorney | coach | tutor | landlord | borrower | claimant | insured |
  subscriber | visitor | resident | colleague | mitarbeiter | kunde | bearbeiter | ansprechpartner`);
const attributes = oneOf(`
  type | kind | status | count | flag | verified | valid | opt | consent | domain | provider | length | strength | rate |
  sent | opened | clicks? | changed | updated | expir\\w+ | at$ | weight | country | state | model | brand | plan |
  service | calls? | usage | price | cost | amount | balance | limit | qty | campaign | template`);
/** `service_password` holds passwords, but `email_status`, `has_phone` and `country_of_birth` are only about such values. */
const holds = (list: string) =>
  new RegExp(
    `^(?!(?:has|is|(?:num|number|no|${attributes}) of)\\b|.*user agent).*\\b${oneOf(list)}\\b(?!.*\\b${attributes}\\b)`,
  );

/** Each is tested on a name's phrase. Those in snake case are the semantic types of the same name. */
const vocabulary = {
  /** Such as `sales_by_phone` and `avg_bid`, whose last word does not say what they hold. */
  aggregate: / (per|by) .|^(total|sum|avg|mean|average|min|max|lines of) /,
  amount: has('(?:amount|price|cost|total|salary|balance|quantity|qty|weight)$'),
  /** Such as `orders` and `num_employees`, which say how many there are and not which one. */
  count: /[^sui]s( (no|nr|num|number))?$|^(total|count|(no|nr|num|number) of) /,
  /** Digits under such a name have no sum or mean, and are never dates. */
  digitCode: endsWith(`${phone} | ${postalCode} | ${accountNumber} | sort ?code | bsb | blz | routing ?(?:no|number) |
    ssn | isbn | ean | upc | gtin | barcode | imei`),
  /** Under such a name, 1.10 is not 1.1. Plain whole numbers are still numbers. */
  version: endsWith(`version | ver | versao | revision | ^release | ^build | firmware | ip ?addr(?:ess)? | ipv | icd |
    ^section | clause | chapter | paragraph | wbs`),
  /** `os_release` holds versions and `co2_release` amounts, so the cells must tell. */
  possibleVersion: endsWith('rev | release | build | section'),
  /** Of the names of keys, those that mean nothing else. `temp_ref` and `ID_mm` are measurements. */
  identifier: has('(?:id|code|sku)$'),
  position: /^((row|line|pos|position|index|idx|seq|sequence|rank|sr|sl|s|lfd|zeile) ?)?(no|nr|num|number)?$/,
  parent: has('(?:parent|manager|reports|boss|supervisor|superior|referr|previous|predecessor)\\w*'),
  /** Such as `created_by` and `ReportsTo`, which hold a person's name or key. */
  doneBy: has(`${oneOf(`${doneBy} | paid by`)}(?: id)?$`),
  staff: has(`${staff} | seller`),
  name: has('(?:name|title|author)$'),
  freeText: has('(?:description|comments?|notes?)$'),
  date: has('\\w*date | \\w*datum | day | dt | tag | fecha | data | dato | dob | at | on'),
  past: has(`created? | updated | modified | hired? | joined | founded | built | issued? | opened | registered | published |
    released? | signed | married | died | death | deceased`),
  future: has(future),
  /** It may lie ahead, or may have passed. */
  planned: has(`${future} | (?:due|until|deadline|planned|scheduled|next)\\w* | eta`),
  event: has(
    'at | on | timestamp | last | (?:creat|updat|modifi|order|invoic|ship|sale|sold|pa[yi]|post|transact|event)\\w*',
  ),
  email: has(`${email} | \\w*mail`),
  url: has('url | web ?(?:site|page)? | home ?page | link'),
  iban: has('iban'),
  card_number: has('\\w*card | pan | ccn?'),
  ssn: has('ssn | social security'),
  phone: has(`${phone} | \\w*phone\\w* | mobile | cell`),
  postal_code: has(`${postalCode} | postal`),
  us_state: has('state'),
  country: has('country | nation'),
  currency_code: has('currency | ccy'),
  person_name: has(`${nameParts} | (?:customer|contact|employee|patient) ?name`),
  /** It may hold a person's name, or a company's. */
  party: has(`^name$ | ^\\w+ by$ | ${oneOf(people)}$`),
  street_address: has('address | street | addr'),
  birth_date: has(`${birth} | \\w*(?:birth|geburt|geboorte)\\w* | geb`),
  latitude: has('lat | latitude'),
  longitude: has('lon | lng | long | longitude'),
  /** Personal or secret whatever its type: a date of birth may be a number, and a PIN too. */
  personal: holds(`${email} | ${phone} | ${postalCode} | ${accountNumber} | ${birth} | contact (?:number|num|no) | ip |
    \\w*pass ?(?:word|wd|wort|code|phrase)\\w* | pwd? | kennwort | mot de passe | contrasena | senha | wachtwoord | pin | secret |
    (?:api|access|private|secret|auth) ?key | (?:api|access|auth|refresh|session|reset) ?token | token | credentials? |
    security answer | cvv | cvc | otp | ssn | nino | social (?:security|insurance) | ^(?:social|sin)$ | national insurance |
    (?:national|personal) id | state id (?:number|no) | (?:nhs|ni) (?:number|no) | passport | tax ?(?:payer )?(?:id|number|no) |
    drivers? (?:s )?licen[cs]e | aadhaar | cpf | dni | bsn | pesel | mrn | medical record | iban | bank account |
    (?:credit|debit) ?card | card ?(?:number|num|no) | ccn | cc (?:number|num)`),
  personalText:
    holds(`${nameParts} | (?:nick|user|f|l) ?names? | name at birth | ${oneOf(doneBy)}$ | (?:ship|bill|sold) to$ |
    (?:legal|real|preferred|display|screen|billing|shipping|provider|parent|child) names? |
    ${anyPerson}s? ?(?:s )?names? | name of (?:the )?${anyPerson} | ${anyPerson}s?$ |
    ^(?:name|nom|nombre|nome|naam|login|mobile|cell|mail|pass)$ | vorname | nachname | prenom | apellidos? | cognome |
    address | addr | street | adresse | anschrift | strasse | direccion`),
};
export type Term = keyof typeof vocabulary;

/** A longer name is a question or a stray text, and searching all of it would be slow. */
const longestName = 500;

/** Whether a column's name says any of these things about it. */
export function isNamedAs({ name }: { name: string }, ...terms: Term[]): boolean {
  const phrase = folded(phraseOf(name.slice(0, longestName))).replaceAll('ß', 'ss');
  return terms.some((term) => vocabulary[term].test(phrase));
}
