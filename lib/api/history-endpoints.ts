import { exportAudit, exportAuditSchema } from '@/lib/audit/export-audit'
import { listAudit, listAuditSchema } from '@/lib/audit/list-audit'
import { deploymentIdSchema, getDeployment, listDeployments, listDeploymentsSchema } from '@/lib/publishing/deployments'
import { listDeploymentPages, listDeploymentPagesSchema } from '@/lib/publishing/list-deployment-pages'
import { retryDeployment } from '@/lib/publishing/retry'
import { workspaceEndpoint, type Endpoint } from './endpoint'

export const HISTORY_ENDPOINTS: Endpoint[] = [
  workspaceEndpoint({
    method: 'GET',
    path: '/deployments',
    summary: 'List deployments, newest first',
    schema: listDeploymentsSchema,
    operation: listDeployments,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/deployments/{deploymentId}',
    summary: 'Get a deployment',
    schema: deploymentIdSchema,
    operation: getDeployment,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/deployments/{deploymentId}/pages',
    summary: "List a deployment's pages",
    schema: listDeploymentPagesSchema,
    operation: listDeploymentPages,
  }),
  workspaceEndpoint({
    method: 'POST',
    path: '/deployments/{deploymentId}/retry',
    summary: 'Try a failed deployment again with the next sweep',
    schema: deploymentIdSchema,
    operation: retryDeployment,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/audit',
    summary: 'List audit rows, newest first',
    schema: listAuditSchema,
    operation: listAudit,
  }),
  workspaceEndpoint({
    method: 'GET',
    path: '/audit/export',
    summary: 'Download audit rows as CSV, newest first',
    schema: exportAuditSchema,
    operation: exportAudit,
  }),
]
