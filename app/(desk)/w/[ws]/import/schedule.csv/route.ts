import { downloadRoute } from '@/app/download'
import { exportSchedule } from '@/lib/transfer/export/export-schedule'

export const maxDuration = 300

export const GET = downloadRoute(exportSchedule)
