import type { Principal } from '@/lib/access/actor'
import { authenticateToken } from '@/lib/accounts/authenticate-token'
import { authenticateCi, isJwt } from '@/lib/ci/authenticate-ci'
import { Refusal } from '@/lib/core/refusal'
import type { Runtime } from '@/lib/runtime/runtime'
import { bearerOf } from './bearer'

/** Who a request's bearer token stands for: an API token's owner or, where the call admits one, a pipeline. */
export async function authenticate(runtime: Runtime, request: Request, admitsCi = false): Promise<Principal> {
  const bearer = bearerOf(request)
  if (!isJwt(bearer)) return authenticateToken(runtime, bearer)
  const pipeline = await authenticateCi(runtime, bearer)
  if (admitsCi) return pipeline
  throw new Refusal('FORBIDDEN', "A pipeline's token can only call /schedules/bulk. Use an API token for this.")
}
