import { z } from 'zod';

/** Declares a procedure: `takes({ its fields }).gives<its answer>()`. */
export const takes = <Shape extends z.ZodRawShape>(shape: Shape) => ({
  gives: <Output>() =>
    ({ input: z.strictObject(shape) }) as { input: ReturnType<typeof z.strictObject<Shape>>; output?: Output },
});

export const id = z.string().min(1).max(100);
export const datasetId = id;
export const path = z.string().min(1);
export const name = z.string().trim().min(1, 'must not be blank').max(255);
