import { unstable_rethrow } from 'next/navigation'
import type { z } from 'zod'
import { enterDesk } from '@/app/desk'
import type { Action, ActionResult } from '@/components/data/failure'
import type { Context } from '@/lib/identity/access/context'
import { failureOf } from '@/lib/platform/failure-of'
import { parse } from '@/lib/platform/parse'
import { inPlainWords } from '@/lib/platform/refusal'

/** Makes a server action of an operation. An action is a public POST, so each one proves its caller and its input. */
export function action<Schema extends z.ZodType, Data>(
  schema: Schema,
  operation: (ctx: Context, input: z.output<Schema>) => Promise<Data>,
): Action<z.input<Schema>, Data> {
  return async (workspace, input) => settle(async () => operation(await enterDesk(workspace), parse(schema, input)))
}

/** Gives a failure as a value, because Next.js hides the message of whatever an action throws. */
export async function settle<Data>(work: () => Promise<Data>): Promise<ActionResult<Data>> {
  try {
    return { ok: true, data: await work().catch(inPlainWords) }
  } catch (error) {
    unstable_rethrow(error)
    const { code, message, candidates, saved } = failureOf(error)
    return { ok: false, error: { code, message, candidates, saved } }
  }
}
