import { download } from '@/app/download'
import { exportContent, exportContentSchema } from '@/lib/export/export-content'

export const maxDuration = 300

export const GET = download(exportContentSchema, exportContent)
