import { z } from 'zod'
import { exportContent, exportContentSchema } from '@/lib/transfer/export/export-content'
import { exportSchedule, exportScheduleSchema } from '@/lib/transfer/export/export-schedule'
import { importResultSchema } from '@/lib/transfer/import/result'
import { discardUpload, discardUploadSchema } from '@/lib/transfer/import/uploads/discard-upload'
import { startUpload, startUploadSchema, uploadSchema } from '@/lib/transfer/import/uploads/start-upload'
import { CSV, workspaceEndpoint, ZIP, type Endpoint } from './endpoint'
import { answerImport, importFormSchema } from './rest/answer-import'
import { answerPart, partFormSchema } from './rest/answer-part'

export const IMPORT_ENDPOINTS: Endpoint[] = [
  {
    name: 'importFile',
    method: 'POST',
    path: '/workspaces/{ws}/imports',
    summary: 'Preview or import a calendar, Markdown, or a WordPress, Ghost or Presstime export',
    takesForm: true,
    schema: importFormSchema,
    answer: importResultSchema,
    run: answerImport,
  },
  workspaceEndpoint({
    name: 'startUpload',
    method: 'POST',
    path: '/imports/uploads',
    summary: 'Begin to send a large file in parts',
    status: 201,
    schema: startUploadSchema,
    answer: uploadSchema,
    operation: startUpload,
  }),
  {
    name: 'uploadPart',
    method: 'PUT',
    path: '/workspaces/{ws}/imports/uploads/{uploadId}',
    summary: 'Send one part',
    takesForm: true,
    schema: partFormSchema,
    answer: z.object({ missing: z.int().describe('How many parts have yet to arrive') }),
    run: answerPart,
  },
  workspaceEndpoint({
    name: 'discardUpload',
    method: 'DELETE',
    path: '/imports/uploads/{uploadId}',
    summary: 'Discard an upload',
    schema: discardUploadSchema,
    answer: z.object({ id: z.string() }),
    operation: discardUpload,
  }),
  workspaceEndpoint({
    name: 'exportContent',
    method: 'GET',
    path: '/export',
    summary: 'Download documents, images and schedules as a zip of Markdown',
    schema: exportContentSchema,
    answer: ZIP,
    operation: exportContent,
  }),
  workspaceEndpoint({
    name: 'exportSchedule',
    method: 'GET',
    path: '/schedules/export',
    summary: 'Download the schedule as CSV, earliest first',
    schema: exportScheduleSchema,
    answer: CSV,
    operation: exportSchedule,
  }),
]
