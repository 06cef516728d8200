import type { Endpoint } from './endpoint'
import { WORKSPACE_ENDPOINTS } from './workspace-endpoints'

/** The whole management API. */
export const ENDPOINTS: readonly Endpoint[] = [...WORKSPACE_ENDPOINTS]
