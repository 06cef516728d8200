import { goToLastWorkspace } from './go-to-last-workspace'

export default function HomePage(): Promise<never> {
  return goToLastWorkspace('documents')
}
