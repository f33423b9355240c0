import type { ColumnType } from '@shared/columns/profile';
import { phraseOf } from '../formats/column-name';
import { folded } from './given-names';

const oneOf = (list: string) =>
  `(?:${list
    .trim()
    .split(/\s*\|\s*/)
    .join('|')})`;

/** What is personal whatever its type: a date of birth may be a number, and a PIN too. */
const personalWords = oneOf(`
  \\w*pass ?(?:word|wd|wort|code|phrase)\\w* | pwd? | kennwort | mot de passe | contrasena | senha | wachtwoord | pin | secret |
  (?:api|access|private|secret|auth) ?key | (?:api|access|auth|refresh|session|reset) ?token | token | credentials? |
  security answer | cvv | cvc | otp | ssn | nino |
  social (?:security|insurance) | ^(?:social|sin)$ | national insurance | (?:national|personal) id | state id (?:number|no) | (?:nhs|ni) (?:number|no) |
  passport | tax ?(?:payer )?(?:id|number|no) | drivers? (?:s )?licen[cs]e | aadhaar | cpf | dni | bsn | pesel | mrn |
  medical record | iban | bank account | account (?:number|num|no) | (?:credit|debit) ?card | card ?(?:number|num|no) | ccn | cc (?:number|num) |
  \\w*dob | dob(?:y+m+d+|d+m+y+|m+d+y+) | d o b | yob | b(?:day|date) | \\w*birth ?(?:date|day|dt|year) | birth | dateofbirth | born | geburts(?:datum|tag|jahr) | naissance | nacimiento |
  nascita | nascimento | geboortedatum | (?:user|work|home|contact)?e ?mail(?:address)? | courriel | correo | (?:tele|cell|home|work|mobile)?phone(?:number|no)? | tel | telefon\\w* | fax |
  (?:mobile|cell|contact) (?:number|num|no) | zip ?(?:code)? | post ?code | postal ?code | plz | ip`);

/** What names or locates a person if it is text, and counts or numbers them if it is not. */
const roles = oneOf(`
  customer | cust | client | buyer | contact | employee | emp | staff | patient | student | pupil | member | owner |
  author | manager | person | recipient | sender | user | agent | rep | representative | sales ?(?:person|man|rep) |
  assignee | reporter | requester | requestor | approver | reviewer | supervisor | operator | technician | engineer |
  inspector | officer | clerk | cashier | driver | doctor | physician | nurse | teacher | instructor | consultant |
  worker | applicant | candidate | guest | passenger | tenant | donor | volunteer | beneficiary | payee | spouse |
  director | actor | mother | father | guardian | kin | \\w*holder | interviewer | respondent | participant | attendee |
  analyst | advis[eo]r | accountant | exec(?:utive)? | (?:team|project) lead | leader | coordinator | caseworker |
  therapist | surgeon | clinician | lawyer | attorney | coach | tutor | landlord | borrower | claimant | insured |
  subscriber | visitor | resident | colleague | mitarbeiter | kunde | bearbeiter | ansprechpartner`);
const personalTextWords = oneOf(`
  (?:first|last|given|family|middle|full|maiden|nick|sur|fore|user|f|l) ?names? |
  (?:legal|real|preferred|display|screen|billing|shipping|provider|parent|child) names? | name at birth | name (?:first|last|given|family|middle) |
  ${roles}s? ?(?:s )?names? | name of (?:the )?${roles} | ${roles}s?$ |
  (?:assigned|reports|ship|bill|sold) to$ | (?!sorted|grouped)\\w+(?:ed|en|de|ld|nt) by$ |
  ^(?:name|nom|nombre|nome|naam|login|mobile|cell|mail|pass)$ | vorname | nachname | prenom | apellidos? | cognome |
  address | addr | street | adresse | anschrift | strasse | direccion`);

/** After a personal word, these make a column one about such values: `email_status`, but not `service_password`. */
const aboutWords = oneOf(`
  type | kind | status | count | flag | verified | valid | opt | consent | domain | provider | length | strength | rate |
  sent | opened | clicks? | changed | updated | expir\\w+ | at$ | weight | country | state | model | brand | plan |
  service | calls? | usage | price | cost | amount | balance | limit | qty | campaign | template`);
/** As do these before it: `has_phone`, `country_of_birth`. */
const aboutStart = new RegExp(`^(?:has|is|(?:num|number|no|${aboutWords}) of)\\b|user agent`);

const [personal, personalText] = [personalWords, personalTextWords].map(
  (words) => new RegExp(`\\b${words}\\b(?!.*\\b${aboutWords}\\b)`),
) as [RegExp, RegExp];

/** A longer name is a question or a stray text, and searching all of it would be slow. */
const longestName = 500;

/** Whether a column's name says that it holds personal data or secrets, however dirty its values are. */
export function isPersonalByName(name: string, type: ColumnType): boolean {
  const words = folded(phraseOf(name.slice(0, longestName))).replaceAll('ß', 'ss');
  if (type === 'boolean' || type === 'empty' || aboutStart.test(words)) return false;
  return personal.test(words) || (type === 'string' && personalText.test(words));
}
