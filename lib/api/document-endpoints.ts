import {
  createDocument,
  createDocuments,
  createDocumentSchema,
  createDocumentsSchema,
} from '@/lib/content/create-documents'
import { documentIdSchema, getDocument } from '@/lib/content/get-document'
import { listDocuments, listDocumentsSchema } from '@/lib/content/list-documents'
import { getVersion, getVersionSchema, listVersions, listVersionsSchema } from '@/lib/content/versions'
import { restoreVersion, restoreVersionSchema } from '@/lib/editing/restore-version'
import { saveDocument, saveDocumentSchema } from '@/lib/editing/save-document'
import { uploadImage, uploadImageSchema } from '@/lib/media/upload-image'
import { changeStatus, changeStatusSchema } from '@/lib/publishing/change-status'
import { deleteDocument } from '@/lib/publishing/delete-document'
import { saveAndReconfirm, saveAndReconfirmSchema } from '@/lib/publishing/save-and-reconfirm'
import { unpublishDocument } from '@/lib/publishing/unpublish-document'
import { workspaceEndpoint, type Endpoint } from './endpoint'

export const DOCUMENT_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    method: 'GET',
    path: '/documents',
    summary: 'List documents, last edited first',
    schema: listDocumentsSchema,
    operation: listDocuments,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/documents',
    summary: 'Create a draft',
    status: 201,
    schema: createDocumentSchema,
    operation: createDocument,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/documents/batch',
    summary: 'Create many drafts, all or none',
    status: 201,
    schema: createDocumentsSchema,
    operation: createDocuments,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/documents/{documentId}',
    summary: 'Get a document with its text',
    schema: documentIdSchema,
    operation: getDocument,
  }),
  workspaceEndpoint({
    method: 'PUT',
    path: '/documents/{documentId}',
    summary: 'Save a new version',
    schema: saveDocumentSchema,
    operation: saveDocument,
  }),
  workspaceEndpoint({
    method: 'DELETE',
    path: '/documents/{documentId}',
    summary: 'Delete a document and its versions',
    schema: documentIdSchema,
    operation: deleteDocument,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/documents/{documentId}/versions',
    summary: 'List versions, newest first',
    schema: listVersionsSchema,
    operation: listVersions,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/documents/{documentId}/versions/{versionId}',
    summary: 'Get a version with its text',
    schema: getVersionSchema,
    operation: getVersion,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/documents/{documentId}/versions/{versionId}/restore',
    summary: 'Save an earlier version as a new draft',
    schema: restoreVersionSchema,
    operation: restoreVersion,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/documents/{documentId}/status',
    summary: 'Move a document through review, publish it now, or archive it',
    schema: changeStatusSchema,
    operation: changeStatus,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/documents/{documentId}/unpublish',
    summary: 'Take a page off the site',
    schema: documentIdSchema,
    operation: unpublishDocument,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/documents/{documentId}/save-and-reconfirm',
    summary: 'Save an edit to a scheduled document and arm it, all or none',
    schema: saveAndReconfirmSchema,
    operation: saveAndReconfirm,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/images',
    summary: 'Store an image, private until a live version uses it',
    status: 201,
    schema: uploadImageSchema,
    operation: uploadImage,
  }),
]
