import { stateCode } from '../../formats/places';
import { cleanser } from '../cleanser';
import { reformatted } from './characters';

export const usaState = cleanser({
  name: 'cleanse_usa_state',
  title: 'US state',
  description: 'Gives the two-letter postal code of a state or territory, from its name or code.',
  field: 'state',
  suits: ['us_state'],
  tags: { ...reformatted, UNKNOWN_STATE: 'It is not the name or code of a US state or territory.' },
  prepare: () => (text) => {
    const code = stateCode(text);
    return code ? { text: code, changes: ['REFORMATTED'] } : { invalid: 'UNKNOWN_STATE' };
  },
});
