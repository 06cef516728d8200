import { IMAGE, PRIVATE } from '@/app/site/headers'
import { respondWithPage } from '@/app/site/respond-with-page'
import { nothingThere } from '@/lib/delivery/site'
import { openShareLink } from '@/lib/preview/open-share-link'
import { readSharedImage } from '@/lib/preview/read-shared'
import { getRuntime } from '@/lib/runtime/runtime'

export function GET(_: Request, { params }: { params: Promise<{ secret: string; id: string }> }): Promise<Response> {
  return respondWithPage(undefined, async () => {
    const [runtime, { secret, id }] = [await getRuntime(), await params]
    const shared = await openShareLink(runtime, secret)
    const image = typeof shared !== 'string' && (await readSharedImage(runtime, shared, id))
    if (!image) throw nothingThere()
    return new Response(image.data, { headers: { ...IMAGE, ...PRIVATE, 'Content-Type': image.type } })
  })
}
