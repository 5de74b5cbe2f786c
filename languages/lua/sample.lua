local store = require("shop.store")
local round = require("shop.money").round
require "shop.setup"

local LIMIT = 3
local Bill = { rate = 1, close = function() end }

local function check(item, ...)
  return item.name
end

function Bill.new(name)
  local self = setmetatable({}, Bill)
  for _, item in ipairs(store.load(name, "plain()")) do check(item) end
  for index = 1, LIMIT do round(index) end
  return self
end

function Bill:price()
  return self:total() + self.rates[1]
end

Bill.total = function() return 0 end

function report() end

return Bill
