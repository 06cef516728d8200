import { handlersFor } from '@/lib/api/rest/handlers'

export const maxDuration = 300

export const { GET, POST, PUT, PATCH, DELETE } = handlersFor('/workspaces/{ws}/export')
