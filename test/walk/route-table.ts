import { uploadImage } from '@/lib/content/images/upload-image'
import { createFeed } from '@/lib/planning/feed-address'
import { createShareLink } from '@/lib/reading/preview/create-share-link'
import { rule, type Rule } from './rule'
import type { Stage } from './stage'
import { PNG } from '../png'
import { sweepDue } from '../sweep'

const lastSegment = ({ url }: { url: string }) => url.split('/').at(-1)
const upload = ({ desk }: Stage) => uploadImage(desk.editor, { collection: 'news', data: PNG })

async function share(stage: Stage) {
  const { id, url } = await upload(stage)
  const page = await stage.desk.draft({ locales: { en: { title: 'Shared', body: `![A dot](${url})` } } })
  const link = await createShareLink(stage.desk.editor, { documentId: page.id, versionId: page.versionId })
  return { secret: lastSegment(link), id }
}

/** The route handlers outside the management API. A rule's input is the params that the scene lacks. */
export const ROUTE_TABLE: Record<string, Rule> = {
  'GET /(desk)/w/[ws]/audit/export': rule('Editor'),
  'GET /(desk)/w/[ws]/import/export.zip': rule('Viewer'),
  'GET /(desk)/w/[ws]/import/schedule.csv': rule('publishers'),
  'GET /preview/[ws]/[[...path]]': rule('Viewer', () => ({ path: ['now', 'news', 'launch'] })),
  'GET /site/%5Fimages/[file]': rule('Viewer', async (stage) => ({ file: lastSegment(await upload(stage)) })),

  'GET /api/cron/sweep': rule('no one'),
  'POST /api/cron/sweep': rule('no one'),
  'GET /api/metrics': rule('no one'),
  ...Object.fromEntries(
    ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'].map((method) => [`${method} /api/v1/[[...path]]`, rule('no one')]),
  ),

  // The address is the secret.
  'GET /share/[secret]': rule('nobody', share),
  'GET /share/[secret]/images/[id]': rule('nobody', share),
  'GET /api/calendar/[file]': rule('nobody', async ({ desk }) => ({
    file: lastSegment(await createFeed(desk.viewer)),
  })),

  'GET /(desk)/login/sso': rule('nobody'),
  'GET /api/health': rule('nobody'),
  'GET /api/health/scheduler': rule('nobody', ({ desk }) => sweepDue(desk.runtime)),
  'GET /api/auth/[...nextauth]': rule('nobody'),
  'POST /api/auth/[...nextauth]': rule('nobody'),
  'GET /api/v1/openapi.json': rule('nobody'),
  'GET /api/v1/content/[ws]/[collection]': rule('nobody'),
  'OPTIONS /api/v1/content/[ws]/[collection]': rule('nobody'),
  'GET /api/v1/content/[ws]/[collection]/[...path]': rule('nobody', () => ({ path: ['launch'] })),
  'OPTIONS /api/v1/content/[ws]/[collection]/[...path]': rule('nobody'),
  'GET /site/[ws]/[[...path]]': rule('nobody'),
  'GET /site/%5Fassets/[file]': rule('nobody', () => ({ file: 'site.css' })),
}
