import { refresh } from 'next/cache'
import { unstable_rethrow } from 'next/navigation'
import { enterDesk } from '@/app/desk'
import type { Action, ActionResult } from '@/components/data/failure'
import { findDeskOperation, runDeskOperation, type ActionName, type InputOf, type OutputOf } from '@/lib/api/desk'
import { failureOf } from '@/lib/platform/failure'
import { rethrowForScreen } from '@/lib/platform/refusal'

/** Makes a server action of an operation. An action is a public POST, so each one proves its caller and its input. */
export function action<Name extends ActionName>(name: Name): Action<InputOf<Name>, OutputOf<Name>> {
  return async (workspace, input) =>
    settle(async () => {
      const ctx = await enterDesk(workspace)
      const operation = findDeskOperation('action', name)
      const output = await runDeskOperation(ctx, operation, input)
      if (operation.changesWorkspace) refresh()
      return output as OutputOf<Name>
    })
}

/** Gives a failure as a value, because Next.js hides the message of whatever an action throws. */
export async function settle<Data>(work: () => Promise<Data>): Promise<ActionResult<Data>> {
  try {
    return { ok: true, data: await work().catch(rethrowForScreen) }
  } catch (error) {
    unstable_rethrow(error)
    const { code, message, candidates, saved } = failureOf(error)
    return { ok: false, error: { code, message, candidates, saved } }
  }
}
