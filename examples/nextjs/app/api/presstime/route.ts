import { revalidateTag } from 'next/cache'
import { Webhook, WebhookVerificationError } from 'standardwebhooks'
import { setting, tagOf } from '@/lib/content'

interface Event {
  type: string
  data: { collections: string[] }
}

/** An event may come twice. Revalidating twice does no harm, so its id need not be remembered. */
export async function POST(request: Request): Promise<Response> {
  const verifier = new Webhook(setting('PRESSTIME_WEBHOOK_SECRET'))
  let event: Event
  try {
    event = verifier.verify(await request.text(), Object.fromEntries(request.headers)) as Event
  } catch (error) {
    if (!(error instanceof WebhookVerificationError)) throw error
    return new Response(error.message, { status: 401 })
  }

  if (event.type === 'deployment.live') {
    // The 'max' profile would show the old page once more, even one that has been taken down.
    for (const collection of event.data.collections) revalidateTag(tagOf(collection), { expire: 0 })
  }
  return new Response(null, { status: 204 })
}
