import { z } from 'zod'
import { documentSummarySchema, documentViewSchema } from '@/lib/content/documents/document-view'
import { documentIdSchema, getDocument } from '@/lib/content/documents/get-document'
import { listDocuments, listDocumentsSchema } from '@/lib/content/documents/list-documents'
import {
  getVersion,
  getVersionSchema,
  listVersions,
  listVersionsSchema,
  versionSummarySchema,
  versionViewSchema,
} from '@/lib/content/documents/versions'
import { imageViewSchema, uploadImage, uploadBase64Schema } from '@/lib/content/images/upload-image'
import { changeStatus, changeStatusSchema } from '@/lib/editing/documents/change-status'
import {
  createDocument,
  createDocuments,
  createDocumentSchema,
  createDocumentsSchema,
} from '@/lib/editing/documents/create-documents'
import { deleteDocument } from '@/lib/editing/documents/delete-document'
import { restoreVersion, restoreVersionSchema } from '@/lib/editing/documents/restore-version'
import { saveAndReconfirm, saveAndReconfirmSchema } from '@/lib/editing/documents/save-and-reconfirm'
import { saveDocument, saveDocumentSchema } from '@/lib/editing/documents/save-document'
import { unpublishDocument } from '@/lib/editing/documents/unpublish-document'
import { pageSchema } from '@/lib/platform/paging'
import { shownDocumentSchema } from '@/lib/publishing/schedules/as-shown'
import { workspaceEndpoint, type Endpoint } from './endpoint'

export const DOCUMENT_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'listDocuments',
    method: 'GET',
    path: '/documents',
    summary: 'List documents, last edited first',
    schema: listDocumentsSchema,
    answer: pageSchema(documentSummarySchema),
    operation: listDocuments,
  }),
  workspaceEndpoint({
    name: 'createDocument',
    method: 'POST',
    path: '/documents',
    summary: 'Create a draft',
    status: 201,
    schema: createDocumentSchema,
    answer: documentViewSchema,
    operation: createDocument,
  }),
  workspaceEndpoint({
    name: 'createDocuments',
    method: 'POST',
    path: '/documents/batch',
    summary: 'Create many drafts, all or none',
    status: 201,
    schema: createDocumentsSchema,
    answer: z.object({ items: z.array(documentViewSchema) }),
    operation: createDocuments,
  }),
  workspaceEndpoint({
    name: 'getDocument',
    method: 'GET',
    path: '/documents/{documentId}',
    summary: 'Get a document with its text',
    schema: documentIdSchema,
    answer: documentViewSchema,
    operation: getDocument,
  }),
  workspaceEndpoint({
    name: 'saveDocument',
    method: 'PUT',
    path: '/documents/{documentId}',
    summary: 'Save a new version',
    schema: saveDocumentSchema,
    answer: documentViewSchema,
    operation: saveDocument,
  }),
  workspaceEndpoint({
    name: 'deleteDocument',
    method: 'DELETE',
    path: '/documents/{documentId}',
    summary: 'Delete a document and its versions',
    schema: shownDocumentSchema,
    answer: z.object({ id: z.string() }),
    operation: deleteDocument,
  }),
  workspaceEndpoint({
    name: 'listVersions',
    method: 'GET',
    path: '/documents/{documentId}/versions',
    summary: 'List versions, newest first',
    schema: listVersionsSchema,
    answer: pageSchema(versionSummarySchema),
    operation: listVersions,
  }),
  workspaceEndpoint({
    name: 'getVersion',
    method: 'GET',
    path: '/documents/{documentId}/versions/{versionId}',
    summary: 'Get a version with its text',
    schema: getVersionSchema,
    answer: versionViewSchema,
    operation: getVersion,
  }),
  workspaceEndpoint({
    name: 'restoreVersion',
    method: 'POST',
    path: '/documents/{documentId}/versions/{versionId}/restore',
    summary: 'Save an earlier version as a new draft',
    schema: restoreVersionSchema,
    answer: documentViewSchema,
    operation: restoreVersion,
  }),
  workspaceEndpoint({
    name: 'changeStatus',
    method: 'POST',
    path: '/documents/{documentId}/status',
    summary: 'Move a document through review, publish it now, or archive it',
    schema: changeStatusSchema,
    answer: documentViewSchema,
    operation: changeStatus,
  }),
  workspaceEndpoint({
    name: 'unpublishDocument',
    method: 'POST',
    path: '/documents/{documentId}/unpublish',
    summary: 'Take a page off the site',
    schema: shownDocumentSchema,
    answer: documentViewSchema,
    operation: unpublishDocument,
  }),
  workspaceEndpoint({
    name: 'saveAndReconfirm',
    method: 'POST',
    path: '/documents/{documentId}/save-and-reconfirm',
    summary: 'Save an edit to a scheduled document and arm it, all or none',
    schema: saveAndReconfirmSchema,
    answer: documentViewSchema,
    operation: saveAndReconfirm,
  }),
  workspaceEndpoint({
    name: 'uploadImage',
    method: 'POST',
    path: '/images',
    summary: 'Store an image, private until a live version uses it',
    status: 201,
    schema: uploadBase64Schema,
    answer: imageViewSchema,
    operation: uploadImage,
  }),
]
