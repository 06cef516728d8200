import { currentPrincipal } from '@/app/auth'
import { answerReader } from '@/app/readers/answers'
import { imageIdOf } from '@/app/readers/image-address'
import { IMAGE_HEADERS, PRIVATE_HEADERS } from '@/app/site/headers'
import { bearerOf } from '@/lib/api/rest/bearer'
import { respond } from '@/lib/api/rest/respond'
import { authenticateToken } from '@/lib/identity/accounts/authenticate-token'
import { getRuntime } from '@/lib/platform/runtime'
import { readPrivateImage } from '@/lib/reading/site/get-image'

/** The sign-in is checked only for an image that is not public, so that it costs a reader nothing. */
export async function GET(request: Request, { params }: { params: Promise<{ file: string }> }): Promise<Response> {
  const inPublic = await answerReader(request)
  if (inPublic.status !== 404) return inPublic
  return respond(async () => {
    const [runtime, bearer] = [await getRuntime(), bearerOf(request)]
    const principal = await (bearer ? authenticateToken(runtime, bearer) : currentPrincipal())
    if (!principal) return inPublic
    const { type, data } = await readPrivateImage(runtime, principal, imageIdOf((await params).file))
    return new Response(data, { headers: { ...IMAGE_HEADERS, ...PRIVATE_HEADERS, 'Content-Type': type } })
  })
}
