import { IMAGE, PRIVATE } from '@/app/site/headers'
import { respondWithPage } from '@/app/site/respond-with-page'
import { getRuntime } from '@/lib/platform/runtime'
import { openShareLink } from '@/lib/reading/preview/open-share-link'
import { readSharedImage } from '@/lib/reading/preview/read-shared'
import { nothingThere } from '@/lib/reading/site/site'

export function GET(_: Request, { params }: { params: Promise<{ secret: string; id: string }> }): Promise<Response> {
  return respondWithPage(undefined, async () => {
    const [runtime, { secret, id }] = [await getRuntime(), await params]
    const shared = await openShareLink(runtime, secret)
    const image = typeof shared !== 'string' && (await readSharedImage(runtime, shared, id))
    if (!image) throw nothingThere()
    return new Response(image.data, { headers: { ...IMAGE, ...PRIVATE, 'Content-Type': image.type } })
  })
}
