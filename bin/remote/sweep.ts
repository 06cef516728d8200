import { transport } from '@/lib/api/client/transport'
import { plural } from '@/lib/platform/words'
import { fetchWithTimeout } from './connect'
import { CommandError, type Outcome } from './outcome'

export async function sweep({ url, secret }: { url: string; secret?: string }): Promise<Outcome> {
  if (!secret) throw new CommandError('USAGE', "Set CRON_SECRET to the server's own.")
  const { send } = transport({ url, token: secret, fetch: fetchWithTimeout })
  const tally = await send<{ published: number; failed: number }>('POST', '/api/cron/sweep')
  return {
    json: tally,
    lines: [`Published ${plural(tally.published, 'page')}, and ${tally.failed} failed.`],
    complete: tally.failed === 0,
  }
}
