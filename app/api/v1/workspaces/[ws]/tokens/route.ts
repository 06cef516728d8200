import { handlersFor } from '@/lib/api/rest/handlers'

export const { GET, POST, PUT, PATCH, DELETE } = handlersFor('/workspaces/{ws}/tokens')
