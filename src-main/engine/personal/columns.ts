import type { ColumnType } from '@shared/profile';
import { phraseOf } from '../formats/column-name';
import { folded } from './given-names';

const oneOf = (list: string) =>
  `(?:${list
    .trim()
    .split(/\s*\|\s*/)
    .join('|')})`;

/** What is personal whatever its type: a date of birth may be a number, and a PIN too. */
const personalWords = oneOf(`
  pass ?(?:word|wd|wort|code|phrase)s? | pwd? | kennwort | mot de passe | contrasena | senha | wachtwoord | pin | secret |
  (?:api|access|private|secret|auth) ?key | (?:api|access|auth|refresh|session|reset) ?token | token | credentials? |
  security answer | cvv | cvc | otp | ssn | social security | nino | national (?:insurance|id) | nhs (?:number|no) |
  passport | tax ?(?:payer )?(?:id|number|no) | drivers? (?:s )?licen[cs]e | aadhaar | cpf | dni | bsn | pesel | mrn |
  medical record | iban | bank account | account (?:number|num|no) | (?:credit|debit) ?card | card ?(?:number|num|no) | ccn | cc (?:number|num) |
  dob | d o b | birth ?(?:date|day|dt|year)? | dateofbirth | born | geburts(?:datum|tag|jahr) | naissance | nacimiento |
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
  mitarbeiter | kunde | bearbeiter | ansprechpartner`);
const personalTextWords = oneOf(`
  (?:first|last|given|family|middle|full|maiden|nick|sur|fore|user|f|l) ?names? | name (?:first|last|given|family|middle) |
  ${roles}s? ?(?:s )?names? | name of (?:the )?${roles} | ${roles}s?$ | assigned to$ | \\w+(?:ed|en|de|ld|nt) by$ |
  ^(?:name|nom|nombre|nome|naam|login|mobile|cell|mail|pass)$ | vorname | nachname | prenom | apellidos? | cognome |
  address | addr | street | adresse | anschrift | strasse | direccion`);

/** What makes a column one about such values, and not of them: `email_status`, `has_phone`, `country_of_birth`. */
const aboutWords = oneOf(`
  type | kind | status | count | flag | verified | valid | opt | consent | domain | provider | length | strength | rate |
  sent | opened | clicks? | changed | updated | expir\\w+ | at | weight | country | state | model | brand | plan |
  service | calls? | usage | price | cost | amount | balance | limit | ^has | ^is | ^(?:num|number|no) of | user agent`);

const [personal, personalText, about] = [personalWords, personalTextWords, aboutWords].map(
  (words) => new RegExp(`\\b${words}\\b`),
) as [RegExp, RegExp, RegExp];

/** Whether a column's name says that it holds personal data or secrets, however dirty its values are. */
export function isPersonalByName(name: string, type: ColumnType): boolean {
  const words = folded(phraseOf(name)).replaceAll('ß', 'ss');
  if (type === 'boolean' || type === 'empty' || about.test(words)) return false;
  return personal.test(words) || (type === 'string' && personalText.test(words));
}
