import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query'
import { toast } from 'sonner'
import { useDesk } from './desk'
import { dataOf, type Action, type Failure } from './failure'

const FAILURE_TOAST_MS = 10_000

export interface ActionOptions<Input, Data> {
  /** The toast for a success. An empty text shows none. */
  success?: string | ((data: Data, input: Input) => string)
  /** The caller shows `error` itself, as a dialog does, so no toast is needed. */
  inlineError?: boolean
  /** Runs before the queries refresh, and so before the refresh can unmount the caller. */
  onSuccess?: (data: Data, input: Input) => void
  onError?: (failure: Failure, input: Input) => void
}

/** Runs a server action in this workspace. It is pending until the screen shows the outcome. */
export function useAction<Input, Data>(
  action: Action<Input, Data>,
  { success, inlineError, onSuccess, onError }: ActionOptions<Input, Data> = {},
): UseMutationResult<Data, Failure, Input> {
  const { slug } = useDesk().workspace
  const queryClient = useQueryClient()
  return useMutation<Data, Failure, Input>({
    mutationFn: (input) => dataOf(action(slug, input)),
    async onSuccess(data, input) {
      const message = typeof success === 'function' ? success(data, input) : success
      if (message) toast.success(message)
      onSuccess?.(data, input)
      await queryClient.invalidateQueries()
    },
    onError(failure, input) {
      if (!inlineError) toast.error(failure.message, { duration: FAILURE_TOAST_MS })
      onError?.(failure, input)
      // A refusal often means that the screen is out of date.
      void queryClient.invalidateQueries()
    },
  })
}
