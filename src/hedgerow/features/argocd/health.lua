-- Argo CD's health check for every Hedgerow kind. It needs no open libraries.
local passing = {Pending = true, Waiting = true, Terminating = true, Progressing = true}

if obj.status == nil or obj.status.observedGeneration ~= obj.metadata.generation then
  return {status = "Progressing", message = "Hedgerow has not seen this generation yet."}
end
for _, condition in ipairs(obj.status.conditions or {}) do
  if condition.type == "Ready" then
    local status = "Degraded"
    if condition.status == "True" then
      status = "Healthy"
    elseif passing[condition.reason] then
      status = "Progressing"
    elseif condition.reason == "ObserveOnly" or condition.reason == "AwaitingApproval" or condition.reason == "Held" then
      status = "Suspended"
    end
    return {status = status, message = condition.reason .. ": " .. condition.message}
  end
end
return {status = "Progressing", message = "Hedgerow has not reported yet."}
