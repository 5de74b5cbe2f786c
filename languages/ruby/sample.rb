require "json"
require_relative "app/base"
module Shop
  class Admin::User < Base::Record
    include Comparable
    LIMIT = 3
    attr_reader :name, :age
    before_save :check
    def self.find(id, scope: nil)
      found = Store.new(id)
      log "plain #{found.size}"
      refresh
    end
    private
    def check; end
    public def name=(value); end
  end
end
it "finds users" do
  Shop::User.find(1)
end
