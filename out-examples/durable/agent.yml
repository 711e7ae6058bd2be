tool_timeout: 60
