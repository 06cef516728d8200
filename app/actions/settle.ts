import { unstable_rethrow } from 'next/navigation'
import type { ActionResult } from '@/components/data/failure'
import { failureOf } from '@/lib/platform/failure'
import { rethrowForScreen } from '@/lib/platform/refusal'

/** Gives a failure as a value, because Next.js hides the message of whatever an action throws. */
export async function settle<Data>(work: () => Promise<Data>): Promise<ActionResult<Data>> {
  try {
    return { ok: true, data: await work().catch(rethrowForScreen) }
  } catch (error) {
    unstable_rethrow(error)
    const { code, message, candidates, saved, outOfTurn } = failureOf(error)
    return { ok: false, error: { code, message, candidates, saved, outOfTurn } }
  }
}
