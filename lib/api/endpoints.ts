import { BULK_ENDPOINTS } from './bulk-endpoints'
import { CORRECTION_ENDPOINTS } from './correction-endpoints'
import { CREDENTIAL_ENDPOINTS } from './credential-endpoints'
import { DELIVERABLE_ENDPOINTS } from './deliverable-endpoints'
import { DOCUMENT_ENDPOINTS } from './document-endpoints'
import type { Endpoint } from './endpoint'
import { HISTORY_ENDPOINTS } from './history-endpoints'
import { IMPORT_ENDPOINTS } from './import-endpoints'
import { PREVIEW_ENDPOINTS } from './preview-endpoints'
import { NOTICE_ENDPOINTS } from './notice-endpoints'
import { SCHEDULE_ENDPOINTS } from './schedule-endpoints'
import { TAKEDOWN_ENDPOINTS } from './takedown-endpoints'
import { TEAM_ENDPOINTS } from './team-endpoints'
import { WEBHOOK_ENDPOINTS } from './webhook-endpoints'
import { WORKSPACE_ENDPOINTS } from './workspace-endpoints'

/** The whole management API, under the headings of its reference. */
export const ENDPOINT_GROUPS: Record<string, Endpoint[]> = {
  Documents: DOCUMENT_ENDPOINTS,
  Schedules: SCHEDULE_ENDPOINTS,
  Takedowns: TAKEDOWN_ENDPOINTS,
  Corrections: CORRECTION_ENDPOINTS,
  'Selections, slots and sets': BULK_ENDPOINTS,
  'Deployments and audit': HISTORY_ENDPOINTS,
  'Previews and share links': PREVIEW_ENDPOINTS,
  Notices: NOTICE_ENDPOINTS,
  Deliverables: DELIVERABLE_ENDPOINTS,
  'Import and export': IMPORT_ENDPOINTS,
  'Workspaces and collections': WORKSPACE_ENDPOINTS,
  'Members and accounts': TEAM_ENDPOINTS,
  'Tokens and CI Trust': CREDENTIAL_ENDPOINTS,
  Webhooks: WEBHOOK_ENDPOINTS,
}

export const ENDPOINTS: readonly Endpoint[] = Object.values(ENDPOINT_GROUPS).flat()
