import { IMAGE_HEADERS } from '@/app/site/headers'
import { fail } from '@/lib/api/rest/respond'
import { IMAGE_ROOT } from '@/lib/content/images/image-address'
import { failureOf } from '@/lib/platform/failure'
import { isRefusal } from '@/lib/platform/refusal'
import type { Resource } from '@/lib/reading/answers/answer'
import type { Address } from '@/lib/reading/answers/answer-cache'
import { findImage, isImageOnSite, noSuchImage, requireImage } from '@/lib/reading/site/get-image'
import type { HostedSite } from '@/lib/reading/site/hosted-site'

export function imageIdOf(file: string): string {
  return file.replace(/\.\w+$/, '')
}

/** An image, for as long as a visible page shows it. */
export function publicImageAddress(file: string): Address {
  const id = imageIdOf(file)

  async function find(site: HostedSite): Promise<Resource> {
    const image = await findImage(site, id)
    if (!image || !(await isImageOnSite(site, id))) throw noSuchImage()
    return {
      headers: { ...IMAGE_HEADERS, 'Content-Type': image.type },
      inputs: id,
      render: async () => (await requireImage(site, id)).data,
    }
  }
  return {
    key: `${IMAGE_ROOT}/${id}`,
    workspace: async (runtime) => (await findImage(runtime, id))?.slug,
    find,
    explain: (error) => fail(failureOf(isRefusal(error) ? noSuchImage() : error)),
  }
}
