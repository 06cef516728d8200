import type { Principal } from '@/lib/identity/access/actor'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { authenticateCi, isJwt } from '@/lib/identity/ci/authenticate-ci'
import { Refusal } from '@/lib/platform/refusal'
import type { Runtime } from '@/lib/platform/runtime'
import { bearerOf } from './bearer'

/** Who a request's bearer token stands for: an API token's owner or, where the call admits one, a pipeline. */
export async function authenticate(runtime: Runtime, request: Request, admitsCi = false): Promise<Principal> {
  const bearer = bearerOf(request)
  if (!isJwt(bearer)) return authenticateToken(runtime, bearer)
  const pipeline = await authenticateCi(runtime, bearer)
  if (admitsCi) return pipeline
  throw new Refusal('FORBIDDEN', "A pipeline's token can only call /schedules/bulk. Use an API token for this.")
}
