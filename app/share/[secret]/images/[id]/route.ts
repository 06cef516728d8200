import { IMAGE_HEADERS, PRIVATE_HEADERS } from '@/app/site/headers'
import { respondWithPage } from '@/app/site/respond-with-page'
import { getRuntime } from '@/lib/platform/runtime'
import { openShareLink } from '@/lib/reading/preview/open-share-link'
import { readSharedImage } from '@/lib/reading/preview/read-shared'
import { nothingPublished } from '@/lib/reading/site/hosted-site'

export function GET(_: Request, { params }: { params: Promise<{ secret: string; id: string }> }): Promise<Response> {
  return respondWithPage(undefined, async () => {
    const [runtime, { secret, id }] = [await getRuntime(), await params]
    const shared = await openShareLink(runtime, secret)
    const image = typeof shared !== 'string' && (await readSharedImage(runtime, shared, id))
    if (!image) throw nothingPublished()
    return new Response(image.data, { headers: { ...IMAGE_HEADERS, ...PRIVATE_HEADERS, 'Content-Type': image.type } })
  })
}
