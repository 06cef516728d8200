import { exportAudit, exportAuditSchema } from '@/lib/identity/audit/export-audit'
import { auditViewSchema, listAudit, listAuditSchema } from '@/lib/identity/audit/list-audit'
import { pageSchema } from '@/lib/platform/paging'
import {
  deploymentIdSchema,
  deploymentViewSchema,
  getDeployment,
  listDeployments,
  listDeploymentsSchema,
} from '@/lib/publishing/deployments/deployments'
import {
  deploymentPageViewSchema,
  listDeploymentPages,
  listDeploymentPagesSchema,
} from '@/lib/publishing/deployments/list-deployment-pages'
import { retryDeployment } from '@/lib/publishing/deployments/retry'
import { revertDeployment, revertDeploymentSchema, revertSchema } from '@/lib/publishing/deployments/revert'
import { approveRevert, cancelRevert } from '@/lib/publishing/deployments/settle-revert'
import { buildLogSchema, getBuildLog } from '@/lib/publishing/sites/get-build-log'
import { CSV, workspaceEndpoint, type Endpoint } from './endpoint'

export const HISTORY_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    name: 'listDeployments',
    method: 'GET',
    path: '/deployments',
    summary: 'List deployments, newest first',
    schema: listDeploymentsSchema,
    answer: pageSchema(deploymentViewSchema),
    operation: listDeployments,
  }),
  workspaceEndpoint({
    name: 'getDeployment',
    method: 'GET',
    path: '/deployments/{deploymentId}',
    summary: 'Get a deployment',
    schema: deploymentIdSchema,
    answer: deploymentViewSchema,
    operation: getDeployment,
  }),
  workspaceEndpoint({
    name: 'listDeploymentPages',
    method: 'GET',
    path: '/deployments/{deploymentId}/pages',
    summary: "List a deployment's pages",
    schema: listDeploymentPagesSchema,
    answer: pageSchema(deploymentPageViewSchema),
    operation: listDeploymentPages,
  }),
  workspaceEndpoint({
    name: 'getBuildLog',
    method: 'GET',
    path: '/deployments/{deploymentId}/log',
    summary: "Get the log of a deployment's build",
    schema: deploymentIdSchema,
    answer: buildLogSchema,
    operation: getBuildLog,
  }),
  workspaceEndpoint({
    name: 'retryDeployment',
    method: 'POST',
    path: '/deployments/{deploymentId}/retry',
    summary: 'Try a failed deployment again with the next sweep',
    schema: deploymentIdSchema,
    answer: deploymentViewSchema,
    operation: retryDeployment,
  }),
  workspaceEndpoint({
    name: 'revertDeployment',
    method: 'POST',
    path: '/deployments/{deploymentId}/revert',
    summary: 'Undo a deployment, or preview that',
    schema: revertDeploymentSchema,
    answer: revertSchema,
    operation: revertDeployment,
  }),
  workspaceEndpoint({
    name: 'approveRevert',
    method: 'POST',
    path: '/deployments/{deploymentId}/approve',
    summary: 'Approve an undo as the second person',
    schema: deploymentIdSchema,
    answer: deploymentViewSchema,
    operation: approveRevert,
  }),
  workspaceEndpoint({
    name: 'cancelRevert',
    method: 'POST',
    path: '/deployments/{deploymentId}/cancel',
    summary: 'Cancel an undo that waits for approval',
    schema: deploymentIdSchema,
    answer: deploymentViewSchema,
    operation: cancelRevert,
  }),
  workspaceEndpoint({
    name: 'listAudit',
    method: 'GET',
    path: '/audit',
    summary: 'List audit rows, newest first',
    schema: listAuditSchema,
    answer: pageSchema(auditViewSchema),
    operation: listAudit,
  }),
  workspaceEndpoint({
    name: 'exportAudit',
    method: 'GET',
    path: '/audit/export',
    summary: 'Download audit rows as CSV, newest first',
    schema: exportAuditSchema,
    answer: CSV,
    operation: exportAudit,
  }),
]
