// Runs in a checkout of the earlier release, on that release's own code: see docs/development.md.
import { createWebhook } from '@/lib/events/webhooks/create-webhook'
import { openDatabase } from '@/lib/platform/db/database'
import { migrate } from '@/lib/platform/db/migrate'
import { publishNow } from '@/lib/publishing/deployments/publish-now'
import { HOUR, openDesk } from '@/test/desk'
import { sweepDue } from '@/test/sweep'

const url = process.env.DATABASE_URL!
await migrate(url)
const db = openDatabase({ url, embedded: false })
const desk = await openDesk(db, { slug: 'earlier', env: { PRESSTIME_ALLOW_PRIVATE_URLS: 'true' } })

const live = await desk.draft({ path: 'live' })
await publishNow(desk.editor, { documentId: live.id, expectedVersionId: live.versionId })
const suspended = await desk.draft({ path: 'suspended' })
await desk.schedule(suspended)
await desk.edit(suspended)
await sweepDue(desk.runtime)

// After the sweep, so that its deliveries are still pending. Tests turn it off before they sweep.
await createWebhook(desk.admin, { url: 'http://127.0.0.1:9/' })
await desk.schedule(await desk.draft({ path: 'armed' }))
await desk.pass(2 * HOUR)
await db.close()
