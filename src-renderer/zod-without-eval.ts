import { config } from 'zod';

// Zod tries `new Function` as each schema is built, which the content policy reports as a violation.
config({ jitless: true });
