-- Drives the server as a user would. An error leaves Neovim with status 1.
local function wait(what, done)
  assert(vim.wait(60000, done, 10), 'gave up waiting for ' .. what)
end

local function ask(method, params)
  local _, answer = next(assert(vim.lsp.buf_request_sync(0, method, params, 60000)))
  return assert(answer.result, method .. ' gave nothing')
end

local function put_cursor(pattern)
  assert(vim.fn.search(pattern, 'cew') > 0, pattern .. ' is not in the buffer')
  return vim.lsp.util.make_position_params(0, 'utf-16')
end

vim.cmd.edit('sites/shop.yaml')
wait('a diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
print('diagnostic: ' .. vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col))

put_cursor('proxy_read_timout')
vim.lsp.buf.code_action({ apply = true })
wait('the diagnostic to go', function() return #vim.diagnostic.get(0) == 0 end)
print('fixed: ' .. vim.fn.getline('.'))

vim.fn.append('$', '    proxy: http://a ')
for _, item in ipairs(ask('textDocument/completion', put_cursor('http://a '))) do
  vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), 'utf-16')
end
print('completed: ' .. vim.fn.getline('$'):gsub(' $', ''))

put_cursor('proxy: http://ap')
vim.lsp.buf.definition()
wait('the jump', function() return vim.fn.expand('%:t') ~= 'shop.yaml' end)
print('jumped: ' .. vim.fn.expand('%:t') .. ':' .. vim.fn.line('.'))
