import type { z } from 'zod'
import type { Context } from '@/lib/identity/access/context'
import { parse } from '@/lib/platform/parse'

export interface DeskQuery<Input, Data> {
  run: (ctx: Context, input: Input) => Promise<Data>
}

/** Pairs an operation that reads with the schema of its input. */
export function deskQuery<Schema extends z.ZodType, Data>(
  schema: Schema,
  operation: (ctx: Context, input: z.output<Schema>) => Data | Promise<Data>,
): DeskQuery<z.input<Schema>, Data> {
  return { run: async (ctx, input) => operation(ctx, parse(schema, input)) }
}
