import { z } from 'zod';

/** Declares a procedure: `takes({ its fields }).gives<its answer>()`. */
export const takes = <Shape extends z.ZodRawShape>(shape: Shape) => ({
  gives: <Output>() =>
    ({ input: z.strictObject(shape) }) as { input: ReturnType<typeof z.strictObject<Shape>>; output?: Output },
});

export const id = z.string().min(1).max(100);
export const datasetId = id;

export type PathOf = (given: string) => string;
let pathOf: PathOf | undefined;

/** Every field that names a file or folder is this, so that a caller over HTTP can be kept to its own files. */
export const path = z
  .string()
  .min(1)
  .overwrite((given) => pathOf?.(given) ?? given);

/** Each `path` that `parse` meets goes through `translate`, which may throw. A schema takes no other context. */
export function translatingPaths<Parsed>(translate: PathOf | undefined, parse: () => Parsed): Parsed {
  pathOf = translate;
  try {
    return parse();
  } finally {
    pathOf = undefined;
  }
}

export const name = z.string().trim().min(1, 'must not be blank').max(255);

/** Only a caller in the same process can pass one. */
export const callback = <Signature>() =>
  z.custom<Signature>((given) => typeof given === 'function', 'must be a function');
