<configuration>
  <property>
    <!-- The default makes the client sleep 400 ms as it closes nearly every file. -->
    <name>dfs.client.block.write.locateFollowingBlock.initial.delay.ms</name>
    <value>20</value>
  </property>
  <property>
    <name>dfs.client.block.write.locateFollowingBlock.retries</name>
    <value>10</value>
  </property>
</configuration>
