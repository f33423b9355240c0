import type { Cleanser } from '../cleanser';
import { country } from './country';
import { email } from './email';
import { iban } from './iban';
import { paymentCard } from './payment-card';
import { phone } from './phone';
import { replace } from './replace';
import { ssn } from './ssn';
import { text } from './text';
import { url } from './url';
import { usaPhone } from './usa-phone';
import { usaState } from './usa-state';
import { usaZip } from './usa-zip';

export const textCleansers: Cleanser[] = [
  email,
  usaPhone,
  phone,
  ssn,
  paymentCard,
  text,
  url,
  usaZip,
  usaState,
  country,
  iban,
  replace,
];
