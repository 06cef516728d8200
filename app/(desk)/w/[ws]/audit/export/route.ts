import { download } from '@/app/download'
import { exportAudit, exportAuditSchema } from '@/lib/identity/audit/export-audit'

export const maxDuration = 300

export const GET = download(exportAuditSchema, exportAudit)
