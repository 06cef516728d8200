import { downloadRoute } from '@/app/download'
import { exportAudit } from '@/lib/identity/audit/export-audit'

export const maxDuration = 300

export const GET = downloadRoute(exportAudit)
