import { BULK_ENDPOINTS } from './bulk-endpoints'
import { DELIVERABLE_ENDPOINTS } from './deliverable-endpoints'
import { DOCUMENT_ENDPOINTS } from './document-endpoints'
import type { Endpoint } from './endpoint'
import { HISTORY_ENDPOINTS } from './history-endpoints'
import { SCHEDULE_ENDPOINTS } from './schedule-endpoints'
import { TEAM_ENDPOINTS } from './team-endpoints'
import { WORKSPACE_ENDPOINTS } from './workspace-endpoints'

/** The whole management API. */
export const ENDPOINTS: readonly Endpoint[] = [
  ...WORKSPACE_ENDPOINTS,
  ...TEAM_ENDPOINTS,
  ...DOCUMENT_ENDPOINTS,
  ...SCHEDULE_ENDPOINTS,
  ...BULK_ENDPOINTS,
  ...DELIVERABLE_ENDPOINTS,
  ...HISTORY_ENDPOINTS,
]
