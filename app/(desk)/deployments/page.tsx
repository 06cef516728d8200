import { goToLastWorkspace } from '@/app/(desk)/go-to-last-workspace'

export default function DeploymentsPage(): Promise<never> {
  return goToLastWorkspace('deployments')
}
