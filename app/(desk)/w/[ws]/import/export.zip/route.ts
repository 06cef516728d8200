import { downloadRoute } from '@/app/download'
import { exportContent } from '@/lib/transfer/export/export-content'

export const maxDuration = 300

export const GET = downloadRoute(exportContent)
